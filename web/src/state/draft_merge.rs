//! Makes a change of a run's script in a draft of that script too.

/// A run changes only at its end. None if the draft no longer has the lines that the run has lost.
pub fn with_same_change(draft: &str, old: &str, new: &str) -> Option<String> {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let (mut removed, mut added) = (&old[same..], &new[same..]);
    if removed.is_empty() && added.is_empty() {
        return Some(draft.into());
    }
    // More or fewer rounds change the count on the last line that the two have in common.
    let mut more_rounds = 0;
    if let Some((before, after)) = removed.first().and_then(|line| rounds(line).zip(rounds(added.first()?))) {
        (more_rounds, removed, added) = (after - before, &removed[1..], &added[1..]);
    }
    let mut lines: Vec<String> = draft.trim_end().lines().map(String::from).collect();
    for gone in removed.iter().rev().filter(|line| !line.is_empty()) {
        match rounds(gone) {
            Some(count) => take_rounds(&mut lines, count)?,
            None => drop(lines.remove(lines.iter().rposition(|line| line == gone)?)),
        }
    }
    match more_rounds {
        ..=0 => take_rounds(&mut lines, -more_rounds)?,
        _ => append(&mut lines, &format!("run {more_rounds}")),
    }
    added.iter().for_each(|line| append(&mut lines, line));
    Some(lines.join("\n") + "\n")
}

fn rounds(line: &str) -> Option<i64> {
    line.strip_prefix("run ")?.parse::<u32>().ok().map(i64::from)
}

fn append(lines: &mut Vec<String>, line: &str) {
    match lines.last().and_then(|last| rounds(last)).zip(rounds(line)) {
        Some((done, more)) => lines.last_mut().into_iter().for_each(|last| *last = format!("run {}", done + more)),
        None => lines.push(line.into()),
    }
}

/// From the last `run` lines.
fn take_rounds(lines: &mut Vec<String>, mut count: i64) -> Option<()> {
    while count > 0 {
        let (place, has) = lines.iter().enumerate().rev().find_map(|(place, line)| Some((place, rounds(line)?)))?;
        lines.splice(place..=place, (has > count).then(|| format!("run {}", has - count)));
        count -= has;
    }
    Some(())
}

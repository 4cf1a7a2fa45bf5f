//! Holds the answers of a prediction to the run, or works them out from a key.

use super::claims::{ClaimChecker, claim};
use super::draft::{Picked, StepDraft};
use super::located::{Checked, Located, mistake, untrue};
use crate::lesson::picks;
use crate::model::View;
use crate::script::ClaimContext;
use crate::timeline::Timeline;

/// `asked` is the stage as the reader sees it, and `timeline` has the reveal too.
pub fn check(draft: &mut StepDraft, asked: &View, timeline: &Timeline, claims: &mut ClaimChecker) -> Checked {
    match draft.pick {
        Some(picked) => work_out(draft, picked, asked, timeline)?,
        None => hold_to_claims(draft, timeline, claims)?,
    }
    draft.step.takes_several =
        draft.pick.is_some() || draft.step.answers.iter().filter(|answer| answer.right).count() > 1;
    Ok(())
}

fn work_out(draft: &mut StepDraft, picked: Picked, asked: &View, timeline: &Timeline) -> Checked {
    let fix = "add a `raft key` block, such as `expect ? holds x=1`. The `?` stands for each choice in turn";
    let key = draft.key.as_ref().filter(|key| key.text.contains('?'));
    let key = key.ok_or_else(|| mistake(draft.line, "this question has no key with a `?` in it", fix))?;
    if draft.step.reply.is_empty() {
        return Err(mistake(
            draft.line,
            "this question has no reply",
            "say under `### Pick …` what decides the answer",
        ));
    }
    draft.step.answers = match picked {
        Picked::Nodes => asked.nodes.iter().map(|node| picks::of_node(node.id)).collect(),
        Picked::Entries => picks::entries_in(asked).into_iter().map(picks::of_entry).collect(),
    };
    for answer in &mut draft.step.answers {
        let text = key.text.replace('?', answer.pointer.as_deref().unwrap_or_default());
        answer.right = claim(&Some(Located { text, ..*key }), key.line, "")?.1.holds(&ClaimContext::of(timeline));
    }
    if !draft.step.answers.iter().any(|answer| answer.right) {
        return Err(untrue(key.line, "this key holds of no choice", "mend the key, or the commands"));
    }
    Ok(())
}

fn hold_to_claims(draft: &StepDraft, timeline: &Timeline, claims: &mut ClaimChecker) -> Checked {
    let answers = &draft.step.answers;
    if !answers.is_empty() && answers.iter().all(|answer| answer.right == answers[0].right) {
        return Err(mistake(
            draft.line,
            "a prediction needs a right answer and a wrong one",
            "use `### Right: …` and `### Wrong: …`",
        ));
    }
    for (answer, (heading, block)) in answers.iter().zip(&draft.claims) {
        if answer.reply.is_empty() {
            return Err(mistake(
                *heading,
                "this answer has no reply",
                "say under its heading why it is right or wrong",
            ));
        }
        let (line, claim) = claim(block, *heading, "this answer has no `raft claim`")?;
        let fix = "mend the answer, or the commands";
        if answer.right {
            let contradicted = |found| untrue(line, format!("the run contradicts the right answer: {found}"), fix);
            claims.require(&claim, timeline, contradicted)?;
        } else {
            claims.require_false(&claim, timeline, untrue(line, "the run agrees with this wrong answer", fix))?;
        }
    }
    Ok(())
}

use crate::state::{LogSheet, SheetEdit};

fn typed(sheet: &mut LogSheet, cell: (usize, usize), text: &str) -> Option<String> {
    sheet.edit(SheetEdit::Type(cell, text.into()));
    sheet.address()
}

#[test]
fn the_grid_the_text_and_the_address_follow_each_other() {
    let mut sheet = LogSheet::at("1,1/none/any");
    assert_eq!(sheet.text, "S1: 1 1\nS2: -\nS3: any\n");
    assert_eq!(typed(&mut sheet, (1, 0), "1, 2 2").unwrap(), "1,1/1,2,2/any");
    assert_eq!(typed(&mut sheet, (1, 1), "1 ").unwrap(), "1,1/1,1,2/any");
    assert_eq!(typed(&mut sheet, (1, 2), "").unwrap(), "1,1/1,1/any");
    sheet.edit(SheetEdit::Write("S2: 4\r\nS1: [1, 2]".into()));
    assert_eq!((sheet.address().unwrap().as_str(), sheet.text.as_str()), ("1,2/4", "S2: 4\r\nS1: [1, 2]"));
}

#[test]
fn a_mistake_is_named_and_nothing_typed_is_lost() {
    let mut sheet = LogSheet::at("1,1,2/1");
    for (text, why) in [("", "S1 has no term at index 2"), ("x", "from 1 to 100"), ("0", "from 1 to 100")] {
        assert_eq!(typed(&mut sheet, (0, 1), text), None);
        let error = sheet.logs().unwrap_err();
        assert!(error.cell == Some((0, 1)) && error.why.contains(why), "{error:?}");
    }
    assert_eq!(typed(&mut sheet, (0, 1), "2").unwrap(), "1,2,2/1");
    sheet.edit(SheetEdit::SetAny(0, true));
    sheet.edit(SheetEdit::SetAny(0, false));
    sheet.edit(SheetEdit::Write("1 2\n1 two".into()));
    assert!(sheet.logs().unwrap_err().why.starts_with("Line 2 of the text: `two` does not belong here"));
    assert_eq!(sheet.rows[0].cells, ["1", "2", "2"]);
}

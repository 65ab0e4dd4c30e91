//! The CU2PT paper's form: `@DataPoints` and one `@Theory`, in a class nested under `Enclosed`.

use super::{GroupText, Head, WrittenTable, run_with};
use crate::java::imports::Imports;
use crate::java::wrap::Lines;

pub fn write(group: &GroupText<'_>, class: String, out: &mut Lines, imports: &mut Imports) -> WrittenTable {
    out.line(&run_with("org/junit/experimental/theories/Theories", imports));
    out.open(&format!("public static class {class}"));
    let mut annotations = group.head.annotations.clone();
    annotations.insert(0, format!("@{}", imports.import("org/junit/experimental/theories/Theory")));
    Head { annotations, ..group.head.clone() }.open(&group.name, "Object[] row", out);
    for (index, (ty, name)) in group.variables().enumerate().skip(usize::from(group.label.is_some())) {
        out.line(&format!("{ty} {name} = ({ty}) row[{index}];"));
    }
    (group.body)(out, imports);
    out.close("}");
    out.blank();
    out.line(&format!("@{}", imports.import("org/junit/experimental/theories/DataPoints")));
    out.open("public static Object[][] rows()");
    out.open("return new Object[][]");
    let rows = group.write_rows(out, |_| ("{".to_owned(), "},"));
    out.close("};");
    out.close("}");
    out.close("}");
    WrittenTable { rows, class: Some(class), ..WrittenTable::default() }
}

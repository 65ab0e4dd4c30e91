//! Files as people save them give the same result as clean ones, and keep their form.

use crate::harness::{Case, numbers, randoop_class};
use cu2pt::model::Scope;
use itertools::Itertools;

type Form = fn(&str) -> String;

const FORMS: [(&str, Form); 5] = [
    ("CRLF", |text| text.replace('\n', "\r\n")),
    ("tabs", |text| text.replace("    ", "\t")),
    ("two spaces", |text| text.replace("    ", "  ")),
    ("no final newline", |text| text.trim_end().to_owned()),
    ("a second class", |text| format!("{text}\nclass Größe {{ int π; }}\n")),
];

fn hand_written() -> String {
    let test = |n| {
        format!(
            "\n    @Test\n    public void zählt{n}() {{\n        // Der {n}. Fall.\n        int größe = World.number({n});\n        \
             World.take(größe);\n        Assert.assertEquals({n}, größe);\n    }}\n"
        )
    };
    let tests = (1..6).map(test).join("");
    format!(
        "package made;\n\nimport org.junit.Assert;\nimport org.junit.Test;\nimport probe.World;\n\npublic class ShopTest {{\n{tests}}}\n"
    )
}

fn rewritten(path: &str, text: &str, keeps_classes: bool) -> String {
    let mut case = Case::of(&[(path, text)]);
    case.build.no_new_classes = keeps_classes;
    case.settings.scope = Scope::All;
    case.text()
}

#[test]
fn the_rewrite_of_each_form_is_that_form_of_the_rewrite() {
    let generated = randoop_class("RegressionTest0", &numbers(0..30));
    for (class, clean) in [("RegressionTest0", generated), ("ShopTest", hand_written())] {
        let path = format!("made/{class}.java");
        let expected = rewritten(&path, &clean, false);
        assert!(!expected.is_empty());
        for (name, form) in FORMS {
            // A file with a second class cannot give way to one that is named for its subject.
            let expected = rewritten(&path, &clean, name == "a second class");
            assert_eq!(rewritten(&path, &form(&clean), false), form(&expected), "{name}");
        }
        assert_eq!(rewritten(&format!("other folder/{class}.java"), &clean, false), expected);
    }
}

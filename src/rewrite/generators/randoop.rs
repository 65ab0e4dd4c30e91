//! Randoop 3 and 4.

use std::sync::LazyLock;

use regex::Regex;

use super::{Generator, is_numbered_test};
use crate::java::code::{CallKind, Callee};
use crate::java::lexer::{Kind, Token};
use crate::java::lower::Dialect;
use crate::java::types::Type;
use crate::rewrite::frameworks::JUNIT4_ASSERT;

pub struct Randoop;

const BOOLEAN_ARRAY_HELPER: &str = "assertBooleanArrayEquals";
const BOOLEAN_ARRAY_HELPER_TEXT: &str = r#"
    public void assertBooleanArrayEquals(boolean[] expectedArray, boolean[] actualArray) {
        if (expectedArray.length != actualArray.length) {
            throw new AssertionError("Array lengths differ: " + expectedArray.length + " != " + actualArray.length);
        }
        for (int i = 0; i < expectedArray.length; i++) {
            if (expectedArray[i] != actualArray[i]) {
                throw new AssertionError(
                    "Arrays differ at index " + i + ": " + expectedArray[i] + " != " + actualArray[i]);
            }
        }
    }"#;

static DEBUG_LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"if\s*\(debug\)[\s{]*System\.out\.format\("%n%s%n",\s*"[^"\n]*test[0-9]+"\)"#).expect("valid")
});

static BOILERPLATE: LazyLock<Regex> = LazyLock::new(|| {
    let comments = [
        r"The following exception was thrown during execution( in test generation|\.)",
        r"Expected exception\.",
        r"Regression assertion \(captures the current behaviou?r of the code\)",
        r"Checks the contract: .*",
        r"This assertion \(symmetry of equals\) fails",
    ];
    Regex::new(&format!("^// ({})$", comments.join("|"))).expect("valid")
});

impl Generator for Randoop {
    fn name(&self) -> &'static str {
        "Randoop"
    }

    fn wrote(&self, text: &str) -> bool {
        DEBUG_LINE.is_match(text)
    }

    fn wrote_test(&self, name: &str) -> bool {
        is_numbered_test(name)
    }

    fn aims_at_getters(&self) -> bool {
        false
    }

    fn is_boilerplate(&self, comment: &str) -> bool {
        BOILERPLATE.is_match(comment.trim_end())
    }

    fn is_remark(&self, comment: &str) -> bool {
        comment.starts_with("// flaky")
    }

    fn support(&self) -> &'static [(&'static str, &'static str)] {
        &[("debug", "public static boolean debug = false;"), (BOOLEAN_ARRAY_HELPER, BOOLEAN_ARRAY_HELPER_TEXT)]
    }

    fn writes_member(&self, name: &str) -> bool {
        matches!(name, "setupAll" | "teardownAll" | "setup" | "teardown")
    }

    fn numbers_classes(&self) -> bool {
        true
    }
}

impl Dialect for Randoop {
    fn is_noise(&self, statement: &[Token<'_>], support: &[&str]) -> bool {
        const PRINT: [&str; 13] = ["if", "(", "debug", ")", "System", ".", "out", ".", "format", "(", ",", ")", ";"];
        let code = statement.iter().filter(|token| token.kind != Kind::Literal && !matches!(token.text, "{" | "}"));
        code.map(|token| token.text).eq(PRINT) && support.contains(&"debug")
    }

    /// Randoop 3 checks the exact class of an exception with an `if`.
    fn failure_unless_false(&self, block: &[Token<'_>]) -> Option<Callee> {
        let text: String = block.iter().map(|token| token.text).collect();
        let only_fails = text.starts_with("{org.junit.Assert.fail(\"Expected ")
            && block.iter().filter(|it| it.text == ";").count() == 1;
        only_fails.then(|| Callee::new(CallKind::OnClass, Type::class(JUNIT4_ASSERT), "assertFalse"))
    }

    fn library_method(&self, helper: &str) -> Option<(&'static str, &'static str, Vec<Type>)> {
        (helper == BOOLEAN_ARRAY_HELPER).then(|| (JUNIT4_ASSERT, "assertArrayEquals", vec![Type::BOOLEAN.array(); 2]))
    }
}

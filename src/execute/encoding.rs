//! The encoding of the sources, as javac has it.
//!
//! Libraries follow the web's standard, which gives many names another meaning than Java does: there, ISO-8859-1 is
//! windows-1252, and Shift_JIS is windows-31j. So beyond ASCII and UTF-8, the build's own JDK converts.

use std::sync::{Arc, Mutex};

use super::context::Context;
use crate::jvm::Tools;
use crate::model::Failure;

#[derive(Clone)]
pub struct Encoding {
    pub name: String,
    /// Held while the JDK converts, so that files which are read in parallel do not start a JVM each.
    converting: Arc<Mutex<()>>,
}

impl Encoding {
    pub fn named(name: Option<&str>) -> Self {
        Self { name: name.unwrap_or("UTF-8").to_owned(), converting: Arc::default() }
    }

    /// None if the bytes are not valid in this encoding.
    pub fn decode(&self, context: &Context<'_>, bytes: &[u8]) -> anyhow::Result<Option<Arc<str>>> {
        if self.reads_as_utf_8(bytes) {
            return Ok(str::from_utf8(bytes).ok().map(Arc::from));
        }
        let text = self.convert(context, bytes, &self.name, "UTF-8")?.map(String::from_utf8).transpose()?;
        Ok(text.map(Arc::from))
    }

    /// None if the text holds a character that this encoding lacks.
    pub fn encode(&self, context: &Context<'_>, text: &str) -> anyhow::Result<Option<Arc<[u8]>>> {
        if self.reads_as_utf_8(text.as_bytes()) {
            return Ok(Some(text.as_bytes().into()));
        }
        Ok(self.convert(context, text.as_bytes(), "UTF-8", &self.name)?.map(Arc::from))
    }

    /// Encodings that put other text in ASCII's bytes need control characters for that.
    fn reads_as_utf_8(&self, bytes: &[u8]) -> bool {
        ["UTF-8", "UTF8"].iter().any(|name| self.name.eq_ignore_ascii_case(name))
            || bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
    }

    fn convert(&self, context: &Context<'_>, bytes: &[u8], from: &str, to: &str) -> anyhow::Result<Option<Vec<u8>>> {
        let _alone = self.converting.lock();
        let jvm = context.machine.tools.shared(&context.job.project.java_home, &context.job.environment)?;
        let tools = Tools { jvm: &jvm, cancel: context.cancel };
        let ascii = Vec::from_iter(b' '..=b'~');
        if tools.convert(&ascii, "UTF-8", &self.name)? != Some(ascii) {
            let cause = format!("cu2pt cannot read and write the build's source encoding, {}.", self.name);
            let next_step =
                "Use one that the JDK knows and that extends ASCII, such as UTF-8, ISO-8859-1 or Shift_JIS.";
            return Err(Failure::new(cause, next_step).into());
        }
        tools.convert(bytes, from, to)
    }
}

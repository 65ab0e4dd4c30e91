//! The messages between the helper and the shim.
//!
//! A number is four bytes, big-endian. Bytes and UTF-8 text follow their length, and a list follows its count. A
//! message is its length and its fields, of which the first says what it is.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Context;

pub struct Message(Vec<u8>);

impl Message {
    pub fn new() -> Self {
        Self(vec![0; 4])
    }

    pub fn number(&mut self, number: usize) -> &mut Self {
        self.0.extend((number as u32).to_be_bytes());
        self
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.number(bytes.len()).0.extend(bytes);
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    pub fn texts(&mut self, texts: &[impl AsRef<str>]) -> &mut Self {
        texts.iter().fold(self.number(texts.len()), |message, text| message.text(text.as_ref()))
    }

    pub fn texts_by_name(&mut self, texts: &BTreeMap<String, String>) -> &mut Self {
        texts.iter().fold(self.number(texts.len()), |message, (name, text)| message.text(name).text(text))
    }

    pub fn paths(&mut self, paths: &[impl AsRef<Path>]) -> &mut Self {
        paths.iter().fold(self.number(paths.len()), |message, path| message.text(&path.as_ref().to_string_lossy()))
    }

    pub fn finish(&mut self) -> &[u8] {
        let length = (self.0.len() - 4) as u32;
        self.0[..4].copy_from_slice(&length.to_be_bytes());
        &self.0
    }
}

/// Reads fields from bytes that a dying JVM may have cut short, or a test may have scribbled on.
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn number(&mut self) -> anyhow::Result<u32> {
        let (number, rest) = self.0.split_first_chunk().context("a message from the JVM ends inside a number")?;
        self.0 = rest;
        Ok(u32::from_be_bytes(*number))
    }

    pub fn flag(&mut self) -> anyhow::Result<bool> {
        Ok(self.number()? != 0)
    }

    pub fn bytes(&mut self) -> anyhow::Result<&'a [u8]> {
        let length = self.number()? as usize;
        self.0.split_off(..length).context("a message from the JVM is shorter than it claims")
    }

    pub fn text(&mut self) -> anyhow::Result<&'a str> {
        Ok(str::from_utf8(self.bytes()?)?)
    }

    /// Memory grows with the items that are really there, not with the count that is claimed.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> anyhow::Result<T>) -> anyhow::Result<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    /// The next message, or none while it is incomplete.
    pub fn message(&mut self) -> Option<Self> {
        let mut rest = Self(self.0);
        let message = rest.bytes().ok()?;
        self.0 = rest.0;
        Some(Self(message))
    }
}

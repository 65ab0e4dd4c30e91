//! The file that JaCoCo's agent writes.

use std::collections::HashMap;

use anyhow::{Context, bail};

const HEADER: u8 = 0x01;
const SESSION: u8 = 0x10;
const CLASS: u8 = 0x11;

/// The probes of each class, by its VM name, over all the JVMs that wrote to the file.
pub fn read(mut bytes: &[u8]) -> anyhow::Result<HashMap<String, Vec<bool>>> {
    let mut classes: HashMap<String, Vec<bool>> = HashMap::new();
    while let Some(&kind) = bytes.split_off_first() {
        match kind {
            HEADER => _ = take(&mut bytes, 4)?,
            SESSION => _ = (text(&mut bytes)?, take(&mut bytes, 16)?),
            CLASS => {
                take(&mut bytes, 8)?;
                let (name, length) = (text(&mut bytes)?, varying_number(&mut bytes)?);
                let bits = take(&mut bytes, length.div_ceil(8))?;
                let probes = classes.entry(name).or_insert_with(|| vec![false; length]);
                probes
                    .iter_mut()
                    .take(length)
                    .enumerate()
                    .for_each(|(at, hit)| *hit |= bits[at / 8] >> (at % 8) & 1 == 1);
            }
            _ => bail!("JaCoCo's data holds a block of the unknown kind {kind}"),
        }
    }
    Ok(classes)
}

fn take<'b>(bytes: &mut &'b [u8], length: usize) -> anyhow::Result<&'b [u8]> {
    bytes.split_off(..length).context("JaCoCo's data is cut short")
}

fn text(bytes: &mut &[u8]) -> anyhow::Result<String> {
    let length = u16::from_be_bytes(take(bytes, 2)?.try_into()?);
    Ok(String::from_utf8_lossy(take(bytes, length.into())?).into_owned())
}

/// Seven bits a byte, the lowest first.
fn varying_number(bytes: &mut &[u8]) -> anyhow::Result<usize> {
    let byte = usize::from(take(bytes, 1)?[0]);
    Ok(if byte < 0x80 { byte } else { byte & 0x7f | varying_number(bytes)? << 7 })
}

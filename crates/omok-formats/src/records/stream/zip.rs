//! What a zip archive holds, the members that cannot be read included.

use std::{
    collections::HashSet,
    io::{self, BufReader, Read},
};

use zip::{CompressionMethod, ZipArchive, read::ZipFile, result::ZipError};

use super::unpack::{self, Budget, Member, Shared};
use crate::{records::cause::Packing, text::Detector};

/// Each member's name, and the member or why it cannot be read, in the order of the names.
/// What is wrong with the archive as a whole has an empty name.
pub fn list(source: &Shared, budget: &Budget) -> io::Result<Vec<(String, io::Result<Member>)>> {
    let mut archive =
        ZipArchive::new(BufReader::with_capacity(512, source.starting_at(0))).map_err(damaged)?;
    let directory = Directory::read(source, archive.central_directory_start())?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let listed =
            archive.name_for_index(index).and_then(Result::ok).map(|name| name.as_bytes().to_vec());
        match archive.by_index_raw(index) {
            Ok(file) if file.is_dir() => {}
            Ok(file) => members.push((file.name_raw().to_vec(), member(&file, source, budget))),
            Err(error) => members.push((listed.unwrap_or_default(), Err(damaged(error)))),
        }
    }
    // The library keeps only the last member of a name.
    let mut seen = HashSet::new();
    let repeats =
        directory.names.iter().filter(|name| !seen.insert(*name) && !name.ends_with(b"/"));
    members.extend(repeats.map(|name| (name.clone(), Err(Packing::RepeatedName.into()))));
    let sizes = members.iter().filter_map(|(_, member)| Some(member.as_ref().ok()?.size));
    budget.check(sizes.fold(0, u64::saturating_add))?;
    if let bytes @ 1.. = archive.offset() + directory.bytes_after {
        members.push((Vec::new(), Err(Packing::Outside { bytes }.into())));
    }
    crate::sort::sort_by(&mut members, |a, b| a.0.cmp(&b.0));

    // Windows writes the names in its own code page.
    let mut detector = Detector::new(None);
    detector.observe(&Vec::from_iter(members.iter().map(|(name, _)| name.as_slice())).join(&b' '));
    let named =
        |(name, member): (Vec<u8>, _)| (detector.decoder().decode(&name).into_owned(), member);
    Ok(members.into_iter().map(named).collect())
}

fn member(
    file: &ZipFile<'_, BufReader<Shared>>,
    source: &Shared,
    budget: &Budget,
) -> io::Result<Member> {
    budget.check(file.size())?;
    let is_deflated = file.compression() == CompressionMethod::DEFLATE;
    match file.data_start() {
        _ if file.encrypted() => Err(Packing::Encrypted.into()),
        Some(start) if is_deflated || file.compression() == CompressionMethod::STORE => {
            Ok(Member {
                packed: source.starting_at(start).take(file.compressed_size()),
                is_deflated,
                size: file.size(),
                checksum: file.crc32(),
            })
        }
        _ => Err(Packing::Method.into()),
    }
}

fn damaged(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(error) => unpack::damaged(error),
        other => Packing::Damaged(other.to_string()).into(),
    }
}

/// What the library does not tell of an archive's directory.
struct Directory {
    /// Every name, repeated or not.
    names: Vec<Vec<u8>>,
    /// How many bytes that are not zero follow the archive.
    bytes_after: u64,
}

impl Directory {
    fn read(source: &Shared, start: u64) -> io::Result<Directory> {
        let mut source = BufReader::new(source.starting_at(start));
        let mut take = |length: u64| {
            let mut bytes = Vec::new();
            source.by_ref().take(length).read_to_end(&mut bytes).map(|_| bytes)
        };
        // A little-endian length, of which a short file may hold only a part.
        let length = |record: &[u8], at: usize| {
            record.iter().skip(at).take(2).rfold(0, |sum, &byte| sum << 8 | u64::from(byte))
        };
        let mut names = Vec::new();
        loop {
            match &take(4)?[..] {
                b"PK\x01\x02" => {
                    let header = take(42)?;
                    names.push(take(length(&header, 24))?);
                    take(length(&header, 26) + length(&header, 28))?;
                }
                // The two records of zip64.
                b"PK\x06\x06" => {
                    let header = take(8)?;
                    take(length(&header, 0))?;
                }
                b"PK\x06\x07" => drop(take(16)?),
                b"PK\x05\x06" => {
                    let end = take(18)?;
                    take(length(&end, 16))?;
                    break;
                }
                _ => return Ok(Directory { names, bytes_after: 0 }),
            }
        }
        let bytes_after = source
            .bytes()
            .try_fold(0, |count, byte| byte.map(|byte| count + u64::from(byte != 0)))?;
        Ok(Directory { names, bytes_after })
    }
}

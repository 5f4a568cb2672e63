//! A ZIP archive of stored files. The `zip` crate would add more to the page than all of this module's neighbours.

/// 1 January 1980, the first day that the format has: the same files always give the same bytes.
const DATE: u16 = 0x21;
const NAMES_ARE_UTF8: u16 = 0x800;
const VERSION: u16 = 10;

/// The limits on inputs keep sizes and counts far below what the format's fields can hold.
pub(super) fn archive<'a>(files: impl Iterator<Item = (String, &'a str)>) -> Vec<u8> {
    let (mut bytes, mut directory, mut count) = (Vec::new(), Vec::new(), 0_u16);
    for (name, text) in files {
        let size = (text.len() as u32).to_le_bytes();
        let (method, time, extra_length) = (0, 0, 0);
        let description = [
            &halves(&[VERSION, NAMES_ARE_UTF8, method, time, DATE])[..],
            &crc32fast::hash(text.as_bytes()).to_le_bytes(),
            &size,
            &size,
            &halves(&[name.len() as u16, extra_length]),
        ]
        .concat();
        let no_comment_or_attributes = [0; 10];
        let offset = (bytes.len() as u32).to_le_bytes();
        let entry: [&[u8]; 6] =
            [b"PK\x01\x02", &VERSION.to_le_bytes(), &description, &no_comment_or_attributes, &offset, name.as_bytes()];
        directory.extend(entry.concat());
        bytes.extend([b"PK\x03\x04", &description[..], name.as_bytes(), text.as_bytes()].concat());
        count = count.saturating_add(1);
    }
    let (size, offset) = ((directory.len() as u32).to_le_bytes(), (bytes.len() as u32).to_le_bytes());
    let end: [&[u8]; 5] = [b"PK\x05\x06", &halves(&[0, 0, count, count]), &size, &offset, &halves(&[0])];
    [bytes, directory, end.concat()].concat()
}

fn halves(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

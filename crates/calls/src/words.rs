//! Looks a word up however it is spelt.

/// A table of names, each written in lower case and without `-` or `_`.
pub(crate) type Names<T> = phf::Map<&'static str, T>;

/// Longer than any name in a table.
const MAX_NAME: usize = 40;

/// Ignores letter case, `-` and `_`, so that `read_file`, `readFile` and `ReadFile` are one name.
pub(crate) fn look_up<T>(table: &'static Names<T>, name: &str) -> Option<&'static T> {
    let (mut folded, mut length) = ([0; MAX_NAME], 0);
    for byte in name.bytes().filter(|byte| !matches!(byte, b'-' | b'_')) {
        *folded.get_mut(length)? = byte.to_ascii_lowercase();
        length += 1;
    }
    table.get(str::from_utf8(&folded[..length]).ok()?)
}

/// Whether the word is in the list, in any letter case.
pub(crate) fn is_any_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|entry| entry.eq_ignore_ascii_case(word))
}

/// The words of a name, which are parted by punctuation or by a capital letter.
pub(crate) fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphanumeric()).flat_map(|mut part| {
        std::iter::from_fn(move || {
            let hump = part
                .as_bytes()
                .windows(2)
                .position(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
            let (word, rest) = part.split_at(hump.map_or(part.len(), |at| at + 1));
            part = rest;
            Some(word).filter(|word| !word.is_empty())
        })
    })
}

/// Whether any word of the name is in the list.
pub(crate) fn has_word(name: &str, list: &[&str]) -> bool {
    words(name).any(|word| is_any_of(word, list))
}

/// The names that [`look_up`] can never find, because they are not written as [`Names`] requires.
#[cfg(test)]
pub(crate) fn misspelt<T>(table: &'static Names<T>) -> Vec<&'static str> {
    table.keys().copied().filter(|name| look_up(table, name).is_none()).collect()
}

//! jieba-rs behind a C interface, so that a benchmark can time it beside libhmm in one process.
//! Each pass over the lines runs wholly in Rust, on text that is already checked.

use jieba_rs::Jieba;
use std::hint::black_box;

/// # Safety
/// `text` points to `length` bytes of UTF-8 that outlive the result.
unsafe fn as_str<'a>(text: *const u8, length: usize) -> &'a str {
    std::str::from_utf8_unchecked(std::slice::from_raw_parts(text, length))
}

/// Starts jieba-rs with its own dictionary and cuts one word, so that nothing is left for later.
#[no_mangle]
pub extern "C" fn jieba_peer_open() -> Box<Jieba> {
    let jieba = Box::new(Jieba::new());
    black_box(jieba.cut("中文", true));
    jieba
}

#[no_mangle]
pub extern "C" fn jieba_peer_close(_jieba: Box<Jieba>) {}

/// Adds user words, and returns whether they were accepted.
///
/// # Safety
/// `text` points to `length` bytes of UTF-8.
#[no_mangle]
pub unsafe extern "C" fn jieba_peer_load(jieba: &mut Jieba, text: *const u8, length: usize) -> bool {
    jieba.load_dict(&mut as_str(text, length).as_bytes()).is_ok()
}

/// Makes one call for each of `count` lines, and returns the number of tokens.
/// Mode 0 is `cut`, 1 is `cut_for_search` and 2 is `tag`, each with the HMM on.
///
/// # Safety
/// `offsets` holds `count + 1` rising offsets of character boundaries in the UTF-8 at `text`.
#[no_mangle]
pub unsafe extern "C" fn jieba_peer_run(
    jieba: &Jieba,
    mode: i32,
    text: *const u8,
    offsets: *const u64,
    count: usize,
) -> usize {
    let lines = std::slice::from_raw_parts(offsets, count + 1)
        .windows(2)
        .map(|ends| as_str(text.add(ends[0] as usize), (ends[1] - ends[0]) as usize));
    match mode {
        0 => lines.map(|line| black_box(jieba.cut(line, true)).len()).sum(),
        1 => lines.map(|line| black_box(jieba.cut_for_search(line, true)).len()).sum(),
        _ => lines.map(|line| black_box(jieba.tag(line, true)).len()).sum(),
    }
}

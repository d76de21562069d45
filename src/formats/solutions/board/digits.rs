//! Reading a plain run of numbers, eight digits at a time.

/// The most bytes that a separator, a number and what ends it take.
const WINDOW: usize = 16;

/// Adds the numbers that `text` begins with, each after a space, a comma or a line end, and gives
/// the bytes taken. It leaves anything else, and the last few bytes, to a careful reader.
pub(super) fn take(text: &[u8], numbers: &mut Vec<u64>) -> usize {
    let mut taken = 0;
    while let Some(window) = text[taken..].first_chunk::<WINDOW>() {
        let gap = match window {
            [b',', b' ', ..] | [b'\r', b'\n', ..] => 2,
            [b' ' | b'\n' | b',', ..] => 1,
            _ => break,
        };
        let bytes =
            u64::from_le_bytes(*window[gap..].first_chunk().expect("eight bytes")) ^ each(b'0');
        let strangers = (((bytes & each(0x7f)) + each(0x76)) | bytes) & each(0x80);
        let digits = strangers.trailing_zeros() as usize / 8;
        let (mut number, mut end) =
            (value(bytes.unbounded_shl(64 - 8 * digits as u32)), gap + digits);
        while end < WINDOW - 1 && window[end].is_ascii_digit() {
            (number, end) = (10 * number + u64::from(window[end] - b'0'), end + 1);
        }
        if digits == 0 || !matches!(window[end], b' ' | b'\n' | b',' | b'\r') {
            break;
        }
        numbers.push(number);
        taken += end;
    }
    taken
}

const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// The number with one digit a byte, the leading one lowest.
#[inline(always)]
fn value(digits: u64) -> u64 {
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    (fours * 10_000 + (fours >> 32)) & 0xffff_ffff
}

#[test]
fn numbers_of_every_length_are_taken_up_to_anything_odd() {
    let text = b" 7,12\r\n345, 0006789\n99999999 4294967295 4.0 and then much more";
    let mut numbers = Vec::new();
    let taken = take(text, &mut numbers);
    assert_eq!(numbers, [7, 12, 345, 6789, 99_999_999, 4_294_967_295]);
    assert!(text[taken..].starts_with(b" 4.0"));
}

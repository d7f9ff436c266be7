//! Finds the next quote, which is where most of the time in reading a log goes.

/// Most strings are keys and ids, too short to repay a call to `memchr`, so the first blocks are searched in line.
#[inline(always)]
pub(super) fn next_quote(source: &[u8], start: usize) -> Option<usize> {
    let mut rest = &source[start..];
    for _ in 0..4 {
        let Some((block, after)) = rest.split_first_chunk() else { break };
        if let Some(found) = first_quote(u128::from_le_bytes(*block)) {
            return Some(source.len() - rest.len() + found);
        }
        rest = after;
    }
    memchr::memchr(b'"', rest).map(|found| source.len() - rest.len() + found)
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
fn first_quote(block: u128) -> Option<usize> {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_movemask_epi8, _mm_set_epi64x, _mm_set1_epi8};
    // SAFETY: these touch no memory, and need only SSE2, which the `cfg` above has checked.
    let quotes = unsafe {
        _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_set_epi64x((block >> 64) as i64, block as i64), _mm_set1_epi8(b'"' as i8)))
    };
    (quotes != 0).then(|| quotes.trailing_zeros() as usize)
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
fn first_quote(block: u128) -> Option<usize> {
    use std::arch::wasm32::{u8x16_bitmask, u8x16_eq, u8x16_splat, u64x2};
    let quotes = u8x16_bitmask(u8x16_eq(u64x2(block as u64, (block >> 64) as u64), u8x16_splat(b'"')));
    (quotes != 0).then(|| quotes.trailing_zeros() as usize)
}

#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
use first_quote_anywhere as first_quote;

/// Subtracting one from each byte borrows first at a byte that was zero.
#[allow(dead_code, reason = "some targets have a quicker way, and the test runs this one on all")]
#[inline(always)]
fn first_quote_anywhere(block: u128) -> Option<usize> {
    const ONES: u128 = u128::MAX / 255;
    let others = block ^ (ONES * u128::from(b'"'));
    let quotes = others.wrapping_sub(ONES) & !others & (ONES << 7);
    (quotes != 0).then(|| quotes.trailing_zeros() as usize / 8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_finds_the_first_quote() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..5000 {
            let block: [u8; 16] = std::array::from_fn(|_| if rng.u8(..12) == 0 { b'"' } else { rng.u8(..) });
            let expected = block.iter().position(|&byte| byte == b'"');
            let block = u128::from_le_bytes(block);
            assert_eq!([first_quote(block), first_quote_anywhere(block)], [expected; 2]);
        }
    }
}

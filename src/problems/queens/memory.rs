//! Getting the arrays of a large board from the system in good time.

use crate::search::{Search, Stop, parallel};

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;
/// A smaller array is not worth a call to the system.
const SMALLEST: usize = 32 * PAGE;
/// The bytes to map between two looks at the clock.
const PIECE: usize = 4 * HUGE_PAGE;

#[derive(Clone, Copy)]
enum Advice {
    HugePages,
    /// Turn what is mapped already into huge pages.
    Collapse,
    /// Map all pages in one call, which is far cheaper than a fault for each.
    Populate,
}

/// `len` zeros. A large array is mapped here, on all threads and in huge pages, so that no later
/// loop stalls on page faults where it cannot be stopped.
pub(super) fn zeros<T: Copy + Default + Send>(len: usize, search: &Search) -> Result<Vec<T>, Stop> {
    let bytes = len * size_of::<T>();
    if bytes < SMALLEST {
        return Ok(vec![T::default(); len]);
    }
    // A smaller array would mostly have a huge page zeroed for nothing.
    let is_huge = bytes >= HUGE_PAGE / 2;
    // Linux aligns a mapping to a huge page if it is a whole number of them, with the allocator's header.
    let room = if is_huge { (bytes + PAGE).next_multiple_of(HUGE_PAGE) - PAGE / 2 } else { bytes };
    let mut array = vec![T::default(); room / size_of::<T>()];
    if is_huge {
        advise(&mut array, Advice::HugePages);
        advise(&mut array[..(HUGE_PAGE - PAGE / 2) / size_of::<T>()], Advice::Collapse);
    }
    array.truncate(len);
    let mapped = parallel::map(search.threads, array.chunks_mut(PIECE / size_of::<T>()), |piece| {
        if search.proceed().map(|()| !advise(piece, Advice::Populate))? {
            let words = piece.iter_mut().step_by(PAGE / size_of::<T>());
            words.for_each(|word| *word = std::hint::black_box(T::default()));
        }
        Ok(())
    });
    mapped.into_iter().collect::<Result<(), Stop>>()?;
    Ok(array)
}

/// Gives advice on the pages that hold `array`, and says whether it was taken. A refusal only costs time.
#[cfg(target_os = "linux")]
fn advise<T>(array: &mut [T], advice: Advice) -> bool {
    /// The C library of musl does not name it.
    const MADV_COLLAPSE: i32 = 25;
    let advice = match advice {
        Advice::HugePages => libc::MADV_HUGEPAGE,
        Advice::Collapse => MADV_COLLAPSE,
        Advice::Populate => libc::MADV_POPULATE_WRITE,
    };
    let (start, bytes) = (array.as_mut_ptr().cast::<u8>(), size_of_val(array));
    let before = start.addr() % PAGE;
    // SAFETY: these pages are mapped, since each holds part of `array`, and no such advice changes their contents.
    unsafe { libc::madvise(start.wrapping_sub(before).cast(), before + bytes, advice) == 0 }
}

#[cfg(not(target_os = "linux"))]
fn advise<T>(_array: &mut [T], _advice: Advice) -> bool {
    false
}

//! Getting the arrays of a huge board from the system in good time.

use crate::search::{Search, Stop, parallel};

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;
/// The bytes to map between two looks at the clock.
const PIECE: usize = 4 * HUGE_PAGE;

/// `len` zeros. A large array is mapped here, on all threads and in huge pages, so that no later
/// loop stalls on page faults where it cannot be stopped.
pub(super) fn zeros<T: Copy + Default + Send>(len: usize, search: &Search) -> Result<Vec<T>, Stop> {
    let mut array = vec![T::default(); len];
    if size_of_val(&array[..]) < HUGE_PAGE {
        return Ok(array);
    }
    ask_for_huge_pages(&mut array);
    let mapped = parallel::map(search.threads, array.chunks_mut(PIECE / size_of::<T>()), |piece| {
        search.proceed()?;
        piece
            .iter_mut()
            .step_by(PAGE / size_of::<T>())
            .for_each(|word| *word = std::hint::black_box(T::default()));
        Ok(())
    });
    mapped.into_iter().collect::<Result<(), Stop>>()?;
    Ok(array)
}

#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(array: &mut [T]) {
    let start = array.as_mut_ptr().cast::<u8>();
    let skipped = start.addr().wrapping_neg() % PAGE;
    let length = size_of_val(array).saturating_sub(skipped) / PAGE * PAGE;
    // SAFETY: the range lies in `array`, and this advice leaves its contents alone. A refusal only costs time.
    unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut [T]) {}

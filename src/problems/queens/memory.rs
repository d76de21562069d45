//! Getting the arrays of a huge board from the system in good time.

use crate::search::{Search, Stop, parallel};

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;
/// The bytes to map between two looks at the clock.
const PIECE: usize = 4 * HUGE_PAGE;

/// `len` zeros. A large array is mapped here, on all threads and in huge pages, so that no later
/// loop stalls on page faults where it cannot be stopped.
pub(super) fn zeros(len: usize, search: &Search) -> Result<Vec<u32>, Stop> {
    let mut array = vec![0; len];
    if size_of_val(&array[..]) < HUGE_PAGE {
        return Ok(array);
    }
    ask_for_huge_pages(&mut array);
    let mapped =
        parallel::map(search.threads, array.chunks_mut(PIECE / size_of::<u32>()), |piece| {
            search.proceed()?;
            piece
                .iter_mut()
                .step_by(PAGE / size_of::<u32>())
                .for_each(|word| *word = std::hint::black_box(0));
            Ok(())
        });
    mapped.into_iter().collect::<Result<(), Stop>>()?;
    Ok(array)
}

#[cfg(target_os = "linux")]
fn ask_for_huge_pages(array: &mut [u32]) {
    #[repr(C, align(4096))]
    struct Page([u8; PAGE]);

    // SAFETY: any bytes are valid in both types.
    let (_, pages, _) = unsafe { array.align_to_mut::<Page>() };
    // SAFETY: the range lies in `array`, and this advice leaves its contents alone. A refusal only costs time.
    unsafe { libc::madvise(pages.as_mut_ptr().cast(), size_of_val(pages), libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_: &mut [u32]) {}

//! The squares of a board in any number of dimensions, plain or wrapped round.

pub(crate) const MOST_DIMENSIONS: usize = 6;

/// Coordinates from 0, or the difference of two. Those past the board's dimensions are 0.
pub(super) type Point = [i32; MOST_DIMENSIONS];

/// Squares are numbered from 0, with the last coordinate running fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) n: u32,
    pub(crate) dimensions: usize,
    pub(crate) torus: bool,
}

impl Board {
    pub(crate) const LONGEST_SIDE: u32 = 1 << 10;
    pub(crate) const MOST_SQUARES: u32 = 1 << 30;

    pub(crate) fn squares(self) -> u32 {
        self.n.pow(self.dimensions as u32)
    }

    /// Whether it is the flat board with edges, which most theorems are about.
    pub(super) fn is_ordinary(self) -> bool {
        self.dimensions == 2 && !self.torus
    }

    #[inline]
    pub(super) fn point(self, mut square: u32) -> Point {
        let mut point = Point::default();
        for coordinate in point[..self.dimensions].iter_mut().rev() {
            (*coordinate, square) = ((square % self.n) as i32, square / self.n);
        }
        point
    }

    /// The square at a point of the board.
    #[inline]
    pub(super) fn square(self, point: Point) -> u32 {
        point[..self.dimensions].iter().fold(0, |square, &next| square * self.n + next as u32)
    }

    /// Moves `point`, and gives its new square unless it has left the board.
    #[inline(always)]
    pub(super) fn shift(self, point: &mut Point, by: &Point) -> Option<u32> {
        let (n, mut square) = (self.n as i32, 0);
        for (coordinate, change) in point.iter_mut().zip(by).take(self.dimensions) {
            *coordinate += change;
            if !(0..n).contains(coordinate) {
                *coordinate = self.torus.then(|| coordinate.rem_euclid(n))?;
            }
            square = square * n + *coordinate;
        }
        Some(square as u32)
    }

    /// The squares beyond `from` in one direction, up to the edge or once round the torus.
    #[inline(always)]
    pub(super) fn ray(self, mut from: Point, direction: Point) -> impl Iterator<Item = u32> {
        (1..self.n).map_while(move |_| self.shift(&mut from, &direction))
    }

    /// A square's coordinates as users see them, from 1.
    pub(crate) fn coordinates(self, square: u32) -> impl Iterator<Item = u32> {
        self.point(square).into_iter().take(self.dimensions).map(|coordinate| coordinate as u32 + 1)
    }

    /// The square with these coordinates from 1, if it is on the board.
    #[cfg(feature = "formats")]
    pub(crate) fn square_at(self, coordinates: &[u64]) -> Option<u32> {
        coordinates.iter().try_fold(0, |square, &next| {
            (1..=self.n.into()).contains(&next).then(|| square * self.n + next as u32 - 1)
        })
    }

    /// A square as in "3,5".
    pub(crate) fn name(self, square: u32) -> String {
        self.coordinates(square).map(|number| number.to_string()).collect::<Vec<_>>().join(",")
    }

    /// The lowest square that a symmetry of the board takes `square` to.
    pub(super) fn orbit(self, square: u32) -> u32 {
        if self.torus {
            return 0;
        }
        let mut folded = self.point(square).map(|near| near.min(self.n as i32 - 1 - near));
        folded[..self.dimensions].sort_unstable();
        self.square(folded)
    }
}

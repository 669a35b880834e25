use crate::Rng;

/// A rectangle of free and blocked cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cells {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// Whether each cell is blocked, row after row.
    pub blocked: Vec<bool>,
}

/// Cells that are each blocked with the probability `density`.
pub fn random_walls(width: usize, height: usize, density: f64, seed: u64) -> Cells {
    let mut rng = Rng::new(seed);
    Cells { width, height, blocked: (0..width * height).map(|_| rng.chance(density)).collect() }
}

/// A maze with exactly one route between any two free cells.
///
/// Cells whose column and row are both odd are free, and the outermost cells are blocked.
pub fn maze(width: usize, height: usize, seed: u64) -> Cells {
    let mut rng = Rng::new(seed);
    let mut blocked = vec![true; width * height];
    let mut trail = Vec::new();
    if width >= 3 && height >= 3 {
        blocked[width + 1] = false;
        trail.push((1usize, 1usize));
    }
    let mut unvisited = Vec::with_capacity(4);
    while let Some(&(x, y)) = trail.last() {
        unvisited.clear();
        unvisited.extend([(x + 2, y), (x, y + 2), (x.wrapping_sub(2), y), (x, y.wrapping_sub(2))]);
        unvisited.retain(|&(x, y)| x < width - 1 && y < height - 1 && blocked[y * width + x]);
        if let Some(&(next_x, next_y)) = unvisited.get(rng.below(unvisited.len())) {
            blocked[(y + next_y) / 2 * width + (x + next_x) / 2] = false;
            blocked[next_y * width + next_x] = false;
            trail.push((next_x, next_y));
        } else {
            trail.pop();
        }
    }
    Cells { width, height, blocked }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_maze_is_a_tree_over_all_its_rooms() {
        let Cells { width, mut blocked, .. } = maze(21, 12, 5);
        let rooms = 10 * 5;
        assert_eq!(blocked.iter().filter(|cell| !**cell).count(), 2 * rooms - 1);

        let mut open = vec![width + 1];
        while let Some(cell) = open.pop() {
            if !std::mem::replace(&mut blocked[cell], true) {
                open.extend([cell - 1, cell + 1, cell - width, cell + width]);
            }
        }
        assert!(blocked.iter().all(|cell| *cell), "a room is cut off");
    }

    #[test]
    fn a_maze_too_small_for_a_room_is_solid() {
        assert_eq!(maze(2, 2, 0).blocked, [true; 4]);
    }

    #[test]
    fn walls_have_their_density() {
        let walls = random_walls(100, 100, 0.3, 2).blocked.iter().filter(|cell| **cell).count();
        assert!((2850..3150).contains(&walls), "{walls}");
    }
}

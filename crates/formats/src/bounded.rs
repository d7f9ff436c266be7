//! Lists that are stored between runs, and so must stay small.

/// Appends, dropping the oldest item at the limit.
pub(crate) fn push_bounded<T>(items: &mut Vec<T>, item: T, limit: usize) {
    items.drain(..(items.len() + 1).saturating_sub(limit));
    items.push(item);
}

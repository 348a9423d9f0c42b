//! Whether work may be split between this thread and another.

/// A browser has one thread. And a thread of the pool must not wait for another, since all might be waiting.
pub(crate) fn has_spare_thread() -> bool {
    rayon::current_num_threads() > 1 && rayon::current_thread_index().is_none()
}

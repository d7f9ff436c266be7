/// For `skip_serializing_if`. State leaves out its defaults, which keeps it small and quick to load.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

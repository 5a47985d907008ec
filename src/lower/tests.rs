//! Snapshots of each pass.

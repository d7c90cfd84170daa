//! Scenes and reference pages as plain text.

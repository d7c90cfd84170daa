//! Game records as tagged text.

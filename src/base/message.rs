//! Something to tell a person: a message id and its values, with no sentence in it.
//!
//! `render::words` turns it into a sentence in the reader's language. No logic looks at the id.

pub(crate) use super::error::Error as Message;

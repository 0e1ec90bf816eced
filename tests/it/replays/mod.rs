//! What is checked or continued by making a run again: links, records and lessons.

mod lessons;
mod links;
mod own_records;

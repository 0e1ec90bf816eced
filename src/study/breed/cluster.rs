//! The processes that share a breeding: this one alone, or with the `mpi` feature the ranks of a job.
//!
//! Every rank must make the same calls in the same order.

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

pub(crate) struct Cluster {
    rank: usize,
    ranks: usize,
    #[cfg(feature = "mpi")]
    job: Option<super::mpi_job::MpiJob>,
}

impl Cluster {
    pub fn alone() -> Self {
        Self {
            rank: 0,
            ranks: 1,
            #[cfg(feature = "mpi")]
            job: None,
        }
    }

    /// All the ranks that were started with this one. A process can join once.
    pub fn join() -> Self {
        #[cfg(feature = "mpi")]
        {
            let job = super::mpi_job::MpiJob::join();
            Self { rank: job.rank(), ranks: job.ranks(), job: Some(job) }
        }
        #[cfg(not(feature = "mpi"))]
        Self::alone()
    }

    /// The ranks of a job that started this process, if they cannot be joined for want of the `mpi` feature.
    pub fn unjoined_ranks() -> Option<u32> {
        let ranks = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE"].iter().find_map(|name| std::env::var(name).ok()?.parse().ok());
        ranks.filter(|&ranks| ranks > 1 && !cfg!(feature = "mpi"))
    }

    /// Whether this is the one process that reads, writes and prints.
    pub fn is_first(&self) -> bool {
        self.rank == 0
    }

    /// This rank's part of `count` things. The parts follow each other in the order of the ranks.
    pub fn share_of(&self, count: usize) -> Range<usize> {
        count * self.rank / self.ranks..count * (self.rank + 1) / self.ranks
    }

    /// Gives every rank the items of all, in the order of the ranks.
    pub fn all_gather<T: Serialize + DeserializeOwned>(&self, items: Vec<T>) -> Vec<T> {
        #[cfg(feature = "mpi")]
        if let Some(job) = self.job.as_ref().filter(|_| self.ranks > 1) {
            return job.all_gather(&items);
        }
        items
    }

    /// Makes one rank's error that of all, so that none is left waiting for it.
    pub fn agree<T>(&self, result: Result<T>) -> Result<T> {
        let mine = result.as_ref().err().map(|error| (self.rank, error.to_string()));
        match self.all_gather(mine.into_iter().collect()).first() {
            Some((rank, message)) if result.is_ok() => Err(Error::failure(message).within(format!("rank {rank}"))),
            _ => result,
        }
    }
}

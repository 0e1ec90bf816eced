//! The only code that calls MPI.

use mpi::datatype::PartitionMut;
use mpi::environment::Universe;
use mpi::traits::{Communicator, CommunicatorCollectives};
use mpi::{Count, Threading};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) struct MpiJob(Universe);

impl MpiJob {
    pub fn join() -> Self {
        // Islands run on threads within a rank, but only the main thread calls MPI.
        Self(mpi::initialize_with_threading(Threading::Funneled).expect("a process joins its job once").0)
    }

    pub fn rank(&self) -> usize {
        self.0.world().rank() as usize
    }

    pub fn ranks(&self) -> usize {
        self.0.world().size() as usize
    }

    pub fn all_gather<T: Serialize + DeserializeOwned>(&self, items: &[T]) -> Vec<T> {
        let world = self.0.world();
        let mine = serde_json::to_vec(items).expect("what ranks share is plain data");
        let mut sizes = vec![0_u64; self.ranks()];
        world.all_gather_into(&(mine.len() as u64), &mut sizes[..]);
        let total =
            Count::try_from(sizes.iter().sum::<u64>()).unwrap_or_else(|_| self.fail("the islands exceed 2 GiB"));
        let counts: Vec<_> = sizes.iter().map(|&size| size as Count).collect();
        let starts: Vec<_> = counts.iter().scan(0, |end, count| Some(std::mem::replace(end, *end + count))).collect();
        let mut all = vec![0_u8; total as usize];
        world.all_gather_varcount_into(&mine[..], &mut PartitionMut::new(&mut all[..], counts, starts));
        let lists = serde_json::Deserializer::from_slice(&all).into_iter::<Vec<T>>();
        lists.flat_map(|list| list.unwrap_or_else(|_| self.fail("the ranks do not run the same hexarium"))).collect()
    }

    /// Ends every rank, since the others would wait for this one for ever.
    fn fail(&self, reason: &str) -> ! {
        eprintln!("error: rank {} ends the job: {reason}", self.rank());
        self.0.world().abort(1)
    }
}

impl Drop for MpiJob {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.fail("it has failed");
        }
    }
}

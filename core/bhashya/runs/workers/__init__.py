"""A team's worker: the process, what it does with each job, and what becomes of a dead worker's jobs."""

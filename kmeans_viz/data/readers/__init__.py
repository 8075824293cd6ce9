"""One reader for each kind of input. Each gives tables or trials, and decides nothing else."""

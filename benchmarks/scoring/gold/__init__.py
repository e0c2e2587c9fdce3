"""Gold files from the corpora. A row has an `id`, the `turns` that the command reads, and what its scorer needs."""

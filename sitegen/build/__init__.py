"""Survey, plan, run and write: from a site as it was read to its files in the output folder."""

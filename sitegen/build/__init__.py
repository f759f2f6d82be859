"""From a site to its files: plan the jobs, run those that are out of date, and write safely."""

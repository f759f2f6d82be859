"""What every game provides, and the finished records that the rest of sitegen reads. No Markdown or HTML."""

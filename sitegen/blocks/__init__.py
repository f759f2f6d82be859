"""From fences and the files that they include to Blocks, read and checked. Knows no markup."""

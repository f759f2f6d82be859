"""From a fence's Blocks to typed nodes, with their frames and pictures. Pure: it knows no markup and keeps no state."""

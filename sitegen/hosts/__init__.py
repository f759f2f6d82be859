"""Game blocks inside other generators."""

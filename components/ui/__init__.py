"""What pages are built from: panels, cards and controls."""

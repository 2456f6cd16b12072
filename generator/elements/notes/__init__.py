"""What users write about elements in Papyrus."""

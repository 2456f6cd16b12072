"""Decide what each block of a document is, from its words, its looks, its headings and its neighbours."""

"""Old against new: the one matcher, the state, corrections, the three-way merge and the diff."""

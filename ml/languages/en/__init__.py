"""English: its sentences, the story template, word forms and word lists."""

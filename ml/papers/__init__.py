"""The methods of the papers that req2uml builds on, as they were published. docs/papers.md describes them."""

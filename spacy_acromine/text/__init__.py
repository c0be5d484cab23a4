"""Plain strings: words, normal forms, sentence edges, brackets, short forms and sites."""

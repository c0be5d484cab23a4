"""Words: function words, stems, inflection, number words and cue phrases."""

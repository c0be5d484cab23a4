"""The steps of a mining run, and the methods that find the senses of a short form."""

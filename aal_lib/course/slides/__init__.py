"""Decks for reveal.js, made from an outline and from the built pages of the book that it names."""

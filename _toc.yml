format: jb-book
root: book/00-welcome
parts:
  - caption: I. Why choose your labels?
    numbered: 1
    chapters:
      - file: book/01-random-labels
      - file: book/02-choosing-labels
      - file: book/03-line-and-circle
      - file: book/04-unlabeled-data
  - caption: II. The splitting index
    numbered: 1
    chapters:
      - file: book/05-splitting
      - file: book/06-lower-bound
      - file: book/07-upper-bound
  - caption: III. Examples
    numbered: 1
    chapters:
      - file: book/08-thresholds-and-intervals
      - file: book/09-sphere
      - file: book/10-random-projection
      - file: book/11-other-distributions
  - caption: IV. After the paper
    numbered: 1
    chapters:
      - file: book/12-open-problems
      - file: book/13-practice
      - file: book/14-learners-that-scale
  - caption: V. When labels are wrong
    numbered: 1
    chapters:
      - file: book/15-price-of-noise
      - file: book/16-learning-with-no-target
      - file: book/17-labelling-for-real
  - caption: Appendix
    numbered: 1
    chapters:
      - file: book/A-sharper-bounds
  - caption: Back matter
    chapters:
      - file: book/argument
      - file: book/progress
      - file: book/running
      - file: book/label-your-table
      - file: book/reading-the-paper
      - file: book/notation
      - file: book/glossary
      - file: book/results
      - file: book/instructors
      - file: book/extending
      - file: book/library
      - file: book/bibliography

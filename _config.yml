title: The Theory of Active Learning
author: The aal-lib authors
copyright: "2026"
only_build_toc_files: true

execute:
  execute_notebooks: inline  # needed by {eval}
  timeout: 600
  stderr_output: error

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]

bibtex_bibfiles: [book/references.bib]

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false
  latex_documents:
    targetname: active-learning.tex

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx_exercise
    - sphinx_proof
  local_extensions:
    answers: book/_ext
    appendix: book/_ext
    downloads: book/_ext
    excerpt: book/_ext
    folds: book/_ext
    labs: book/_ext
    lists: book/_ext
    pictures: book/_ext
    printing: book/_ext
    progress: book/_ext
    proofs: book/_ext
    questions: book/_ext
    search: book/_ext
    site_fixes: book/_ext
    slides: book/_ext
    third_party: book/_ext
    two_workers: book/_ext
  recursive_update: true
  config:
    book_address: ""  # once the book is public, as in https://OWNER.github.io/NAME
    whole_book_address: ""  # in a course of some chapters, where the others can be read
    include_patterns: ["book/**"]
    html_static_path: [book/_static]
    html_css_files: [book.css, find.css, print.css]
    html_js_files: [book.js, page.js, folds.js, explorer.js, enlarge.js, preview.js, search.js]
    html_theme_options:
      navbar_persistent: []  # a second search button here leaves the phone menu dead
      footer_content_items: [author.html, copyright.html, notices.html]
    mathjax_path: mathjax/tex-chtml.js  # copied there by book/_ext/third_party.py
    mathjax3_config:
      options: {menuOptions: {settings: {inTabOrder: false}}}  # or Tab stops at every symbol
    numfig_format: {figure: Figure %s}
    nb_eval_name_regex: ".+"
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_ipywidgets_js: {}  # these would come from a CDN
    nb_merge_streams: true
    nb_render_markdown_format: myst  # cells publish their figures as directives
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    autodoc_member_order: bysource
    autodoc_typehints: none
    bibtex_reference_style: author_year
    prf_realtyp_to_countertyp:  # one counter for all statements of a chapter
      corollary: theorem
      definition: theorem
      example: theorem
      lemma: theorem
      proposition: theorem
      remark: theorem
      algorithm: theorem

"""Problems whose solutions are not published: the site's wheel leaves out the modules here.

The module ``chNN`` lists chapter NN's in ``PROBLEMS``. Each is a function of a numpy generator,
which draws one student's case.
"""

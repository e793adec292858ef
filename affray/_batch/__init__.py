"""Many battles at once, and the questions that they answer.

Each function of `studies` takes its scenario down one line, and nothing on it calls back to an earlier step:

    arguments    check what the caller gave
    jobs         compile the scenario, with its players, into a Job
    workers      play the job's battles, and yield them in order as chunks
    files        write the chunks' rows, if there is an `out`
    statistics   add the chunks up to totals, and turn those into a summary

`report` presents what a study returns, and the `origin` that it carries.
"""

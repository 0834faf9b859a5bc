models:
  - name: call_counts
    description: >
      One row per mutations file, sample, fault and failed FILTER, with its number of calls. The
      kept calls have no fault.

models:
  - name: all_guide_profiles
    description: One row per dataset and measured guide, with its fold changes along screen_lines.

if quick_xerces_dep.found()
  test('startup', executable('test-startup', files('regex_ranges.cpp'), dependencies: [test_dep, quick_xerces_dep],
    kwargs: test_options))
endif

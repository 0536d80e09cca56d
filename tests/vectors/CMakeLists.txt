zx_tests(vectors_tests zx_vectors zx_media GTest::gtest_main)

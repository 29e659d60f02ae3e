/**
 * What the rules of every kind are written with, and how their facts are compared with what is
 * open.
 */
@NullMarked
package io.hpmon.review;

import org.jspecify.annotations.NullMarked;

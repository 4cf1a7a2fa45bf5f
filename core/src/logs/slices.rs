//! Lets a long search stop between two slices of its work, so that a page stays responsive.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

pub struct Sliced<T>(Pin<Box<dyn Future<Output = T>>>);

impl<T> Sliced<T> {
    pub fn new(work: impl Future<Output = T> + 'static) -> Self {
        Self(Box::pin(work))
    }

    /// Does one slice. Do not call it again after it has given the result.
    pub fn advance(&mut self) -> Option<T> {
        let progress = self.0.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        if let Poll::Ready(result) = progress { Some(result) } else { None }
    }

    pub fn finish(mut self) -> T {
        loop {
            if let Some(result) = self.advance() {
                return result;
            }
        }
    }
}

pub async fn end_slice() {
    let mut has_ended = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_ended, true) { Poll::Ready(()) } else { Poll::Pending })
        .await
}

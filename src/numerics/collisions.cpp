#include "numerics/collisions.hpp"

#include <algorithm>

#include "numerics/distance.hpp"
#include "numerics/outline.hpp"
#include "numerics/periodic.hpp"

namespace eddy {
namespace {

// The point is given from the shape's centre, so that its digits are not lost.
template <int D>
Touch<D> touchOf(Shape shape, Vec<D> offset, float dx) {
  shape.moveTo(Vec<D>{});
  const auto [normal, distance] = slopeAt(shape, offset, 0.01F * dx);
  return {normal, distance, 0};
}

template <int D>
class Finder {
 public:
  Finder(std::span<const Collider<D>> colliders, const Domain& domain, std::vector<Contact<D>>& contacts)
      : colliders_(colliders), domain_(domain), contacts_(contacts) {}

  // A round body's one ball says all, and says it smoothly.
  void tryPair(int first, int second) {
    const Collider<D>& a = colliders_[first];
    const Collider<D>& b = colliders_[second];
    if ((!a.isFree && !b.isFree) || length(nearestImage(domain_, a.pivot - b.pivot)) > a.reach + b.reach + margin())
      return;
    if (isRound(a) || !isRound(b)) forEachBallOf(a, [&](const Ball<D>& ball) { tryBall(first, ball, second); });
    if (!isRound(a)) forEachBallOf(b, [&](const Ball<D>& ball) { tryBall(second, ball, first); });
  }

  void tryGround(int body, const Ground<D>& ground) {
    const int last = static_cast<int>(colliders_.size()) - 1;
    const float dx = domain_.dx;
    forEachBallOf(colliders_[body], [&](const Ball<D>& ball) {
      const auto keep = [&](const Touch<D>& touch) {
        add(body, ball, last, {touch.normal, dx * touch.distance, touch.feature});
      };
      ground.forEachTouch((1 / dx) * ball.centre, ball.radius / dx + kContactReach, std::cref(keep));
    });
    if (isRound(colliders_[body])) return;
    for (int number = 0; const Vec<D> corner : ground.corners()) tryBall(last, {dx * corner, 0, number++}, body);
  }

 private:
  static bool isRound(const Collider<D>& collider) { return collider.shape.template isRound<D>(); }
  template <class Visit>
  void forEachBallOf(const Collider<D>& collider, const Visit& visit) const {
    forEachBall(collider.shape, domain_.dx, std::cref(visit));
  }
  [[nodiscard]] float margin() const { return kContactReach * domain_.dx; }

  void add(int first, const Ball<D>& ball, int second, const Touch<D>& touch) {
    const float gap = touch.distance - ball.radius - kContactSkin * domain_.dx;
    if (gap > margin() || contacts_.size() == kMostContacts) return;
    const Vec<D> point = ball.centre - ball.radius * touch.normal;
    const auto armOn = [&](int body) { return nearestImage(domain_, point - colliders_[body].pivot); };
    contacts_.push_back(
        {{first, second, ball.number, touch.feature}, touch.normal, {armOn(first), armOn(second)}, gap});
  }

  void tryBall(int first, const Ball<D>& ball, int second) {
    const Collider<D>& other = colliders_[second];
    const Vec<D> fromPivot = nearestImage(domain_, ball.centre - other.pivot);
    if (length(fromPivot) > other.reach + ball.radius + margin()) return;
    const Vec<D> offset = fromPivot + (other.pivot - other.shape.template place<D>());
    const Touch<D> nearest = touchOf(other.shape, offset, domain_.dx);
    add(first, ball, second, nearest);
    if ((other.shape.edges.empty() && other.shape.mesh == nullptr) || nearest.distance > ball.radius + margin()) return;
    // In a hollow it has a second wall, which is the nearest from a little to one side, and is no nearer from here.
    for (int way = 0; way < 2 * (D - 1); ++way) {
      const Vec<D> aside = (way % 2 == 0 ? -margin() : margin()) * tangentsOf(nearest.normal)[way / 2];
      Touch<D> wall = touchOf(other.shape, offset + aside, domain_.dx);
      wall.distance -= dot(wall.normal, aside);
      wall.feature = way == 0 ? -1 : way;
      if (dot(wall.normal, aside) < -0.1F * margin() && wall.distance >= nearest.distance - 0.01F * domain_.dx)
        add(first, ball, second, wall);
    }
  }

  std::span<const Collider<D>> colliders_;
  const Domain& domain_;
  std::vector<Contact<D>>& contacts_;
};

}  // namespace

template <int D>
void findContacts(std::span<const Collider<D>> colliders, const Ground<D>& ground, const Domain& domain,
                  std::vector<Contact<D>>& contacts) {
  contacts.clear();
  Finder<D> finder(colliders, domain, contacts);
  const int solids = static_cast<int>(colliders.size()) - 1;
  for (int first = 0; first < solids; ++first) {
    if (colliders[first].isFree) finder.tryGround(first, ground);
    for (int second = first + 1; second < solids && contacts.size() < kMostContacts; ++second)
      finder.tryPair(first, second);
  }
}

EDDY_IN_2D_AND_3D(findContacts);

}  // namespace eddy
